/**
 * Dynamic tables: their definitions in the catalog, and refreshes from their stored plans. Nothing
 * here parses or plans SQL, so a refresh process starts quickly.
 */
package dev.freshet.refresh;
