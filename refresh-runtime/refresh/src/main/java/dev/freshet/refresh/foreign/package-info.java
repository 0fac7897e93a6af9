/** Foreign servers and tables: how they are defined, watched for changes, and read by plans. */
package dev.freshet.refresh.foreign;
