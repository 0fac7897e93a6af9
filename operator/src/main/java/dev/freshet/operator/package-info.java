/**
 * The Kubernetes operator. It never touches storage: it is a SQL client of each warehouse's server,
 * starts the pods that do the work, and mirrors the warehouse's system tables in status.
 */
package dev.freshet.operator;
