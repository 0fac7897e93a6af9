/**
 * Turns SQL text into statements. The lexer follows PostgreSQL's rules; the grammar is generated
 * from {@code src/main/codegen}, which extends productions of Calcite's template.
 */
package dev.freshet.sql.parser;
