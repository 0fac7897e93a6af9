/**
 * Delimited text to and from batches, in the two formats of PostgreSQL's COPY: CSV and text. Input
 * is UTF-8, and is split on bytes, which is safe because every special character is ASCII.
 */
package dev.freshet.data.csv;
