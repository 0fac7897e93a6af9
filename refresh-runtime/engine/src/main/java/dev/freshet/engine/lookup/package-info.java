/**
 * The lookup join. Rows go by their whole value to meet what is stored of them, those that need the
 * dimension go by key to meet it, and the answers go by whole value again to be stored.
 */
package dev.freshet.engine.lookup;
