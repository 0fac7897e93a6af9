/**
 * From a record's fields to a table's columns: by name, by the spec's list, by SQL expression, and
 * by time. Values are computed a column at a time, and a failure marks only its own row.
 */
package dev.freshet.sync.mapping;
