/** What SQL adds to the catalog's roles and grants: passwords, new owners, and declared access. */
package dev.freshet.sql.access;
