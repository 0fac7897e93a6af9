/** {@code to_char} and its inverses, with the templates of PostgreSQL in the locale "C". */
package dev.freshet.engine.expression.function.template;
