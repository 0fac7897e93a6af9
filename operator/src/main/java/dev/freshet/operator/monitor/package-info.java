/** What the operator tells the kubelet's probes and Prometheus. */
package dev.freshet.operator.monitor;
