/** What the hints of lookup joins mean. */
package dev.freshet.sql.planner.lookup;
