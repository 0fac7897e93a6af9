/**
 * The plan that the engine runs and a dynamic table stores: an immutable tree whose columns go by
 * position. Keys and aggregate arguments are plain columns, which a projection below computes.
 */
package dev.freshet.engine.plan;
