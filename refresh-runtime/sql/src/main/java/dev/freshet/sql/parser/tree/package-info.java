/**
 * Places in SQL text, and the nodes that stand in Calcite's syntax tree where PostgreSQL's syntax
 * differs from Calcite's. A node's position has one line, and its column is the offset in the
 * script, from 1.
 */
package dev.freshet.sql.parser.tree;
