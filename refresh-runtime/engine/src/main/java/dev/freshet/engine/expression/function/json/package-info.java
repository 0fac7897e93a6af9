/**
 * The functions of json and jsonb. A part of a jsonb's text is in normal form too, so both types
 * share them.
 */
package dev.freshet.engine.expression.function.json;
