/** Runs files of SQLite's sqllogictest, whose queries were written with no knowledge of Freshet. */
package dev.freshet.sqllogictest;
