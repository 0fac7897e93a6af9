/** One class for each statement. None of them commits: the session decides when. */
package dev.freshet.sql.statement;
