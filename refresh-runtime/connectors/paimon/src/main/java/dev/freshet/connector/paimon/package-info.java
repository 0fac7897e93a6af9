/** Foreign tables in Apache Paimon's format. */
package dev.freshet.connector.paimon;
