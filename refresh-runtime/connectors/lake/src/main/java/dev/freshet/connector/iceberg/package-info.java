/** Foreign tables that other programs write in Iceberg's format. */
package dev.freshet.connector.iceberg;
