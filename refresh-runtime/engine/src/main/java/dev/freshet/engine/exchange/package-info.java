/** Holding an operator's input, divided by key, in memory or on disk. Plans are cut here. */
package dev.freshet.engine.exchange;
