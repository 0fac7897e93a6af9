/** Real clients get the same answers from Freshet as from PostgreSQL. */
package dev.freshet.e2e.clients;
