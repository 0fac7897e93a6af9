/** Foreign tables that are folders of CSV or Parquet files. */
package dev.freshet.connector.folder;
