/** The statements about roles, owners and grants. */
package dev.freshet.sql.statement.access;
