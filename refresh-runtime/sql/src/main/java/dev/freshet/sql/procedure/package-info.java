/**
 * What CALL runs: compaction, and the procedures by which resources reach the catalog. Applying
 * what is already there changes nothing, so the operator may call them as often as it likes.
 */
package dev.freshet.sql.procedure;
