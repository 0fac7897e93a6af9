/**
 * What may be forgotten, and the removal of files. A file goes only if no version that is retained
 * or leased names it, and it is too old to belong to a running transaction.
 */
package dev.freshet.storage.expiry;
