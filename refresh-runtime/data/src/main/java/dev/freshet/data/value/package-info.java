/**
 * Single values as vectors hold them: their ranges, and the arithmetic that several layers share.
 */
package dev.freshet.data.value;
