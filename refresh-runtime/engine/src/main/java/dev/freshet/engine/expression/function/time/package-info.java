/** Functions on dates, timestamps and intervals. A timestamptz follows the context's clocks. */
package dev.freshet.engine.expression.function.time;
