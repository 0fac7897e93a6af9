/** Roles, owners and grants, as properties in the catalog, and what they let a role do. */
package dev.freshet.storage.access;
