/**
 * Transactions on a warehouse folder. Work gathers in a draft and in files that no version names;
 * the commit checks the draft against the newest version, and swaps it in.
 */
package dev.freshet.storage.transaction;
