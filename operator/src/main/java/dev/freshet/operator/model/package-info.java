/** Builds Kubernetes objects from values. Nothing here has a client or a clock. */
package dev.freshet.operator.model;
