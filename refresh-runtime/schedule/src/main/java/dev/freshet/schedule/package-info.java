/**
 * Decides which dynamic tables to refresh, and when. Nothing here reads a clock or does I/O, so the
 * operator and a local process reach the same decision from the same facts.
 */
package dev.freshet.schedule;
