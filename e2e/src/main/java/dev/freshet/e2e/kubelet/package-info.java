/**
 * Stands in for the nodes of the test cluster: their kubelets, their storage and their DNS. A pod's
 * command runs as a plain process, with folders for its volumes and a loopback address of its own.
 */
package dev.freshet.e2e.kubelet;
