/** Pattern matching: LIKE, SIMILAR TO and regular expressions. */
package dev.freshet.engine.expression.function.pattern;
