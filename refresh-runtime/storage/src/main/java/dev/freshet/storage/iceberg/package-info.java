/**
 * The warehouse as Apache Iceberg sees it. Each commit writes Iceberg's metadata for other engines
 * to read; Freshet itself reads from the catalog's own file lists.
 */
package dev.freshet.storage.iceberg;
