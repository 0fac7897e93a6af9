/**
 * The operator as a SQL client: the procedures that it calls, and the system tables that it reads.
 */
package dev.freshet.operator.catalog;
