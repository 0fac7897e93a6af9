/** Reads resources without a cluster, by the same definitions that the API server enforces. */
package dev.freshet.crds.manifest;
