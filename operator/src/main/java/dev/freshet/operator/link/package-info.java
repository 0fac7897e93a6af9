/**
 * The operator's standing link to each warehouse. Kubernetes cannot tell when a table changes, so a
 * link polls the system tables, runs the refresh Jobs, and wakes the resources that are affected.
 */
package dev.freshet.operator.link;
