/** Functions on text and bytea. Positions count characters, and letter case is that of ASCII. */
package dev.freshet.engine.expression.function.text;
