/**
 * One reconciler for each kind, run by the operator SDK. They observe and act; what to build and
 * what to report is decided by the pure code in {@code model} and {@code status}.
 */
package dev.freshet.operator.reconcile;
