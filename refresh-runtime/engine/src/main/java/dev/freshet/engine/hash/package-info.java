/** Finding equal keys, a column at a time. */
package dev.freshet.engine.hash;
