/**
 * Window functions. A refresh reads the stored rows around each change, evaluates them without and
 * with it, and outputs the difference. Rows at the edge of what was read get wrong results, but the
 * same wrong results both times, so they cancel.
 */
package dev.freshet.engine.window;
