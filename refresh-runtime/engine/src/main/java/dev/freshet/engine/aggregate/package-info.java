/**
 * GROUP BY. Each worker first adds up its own rows; the partial states then meet, by key, with each
 * other and with the stored state. A changed group is output as its old row out and its new row in.
 */
package dev.freshet.engine.aggregate;
