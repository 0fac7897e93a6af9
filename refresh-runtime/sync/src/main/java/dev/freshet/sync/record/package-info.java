/**
 * What every source produces: events whose rows are text, and the shape that names and types their
 * fields. Values become a column's type only when a target needs them.
 */
package dev.freshet.sync.record;
