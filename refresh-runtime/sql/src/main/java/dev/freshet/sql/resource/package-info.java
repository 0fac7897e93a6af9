/** Which tables belong to Kubernetes resources. */
package dev.freshet.sql.resource;
