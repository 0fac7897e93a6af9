/** Drives the operator as a user would, with kubectl and SQL, on the cluster of e2e/cluster. */
package dev.freshet.e2e.cluster;
