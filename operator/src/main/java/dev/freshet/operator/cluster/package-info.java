/** Access to the API server: what is watched, and how owned objects are kept as wanted. */
package dev.freshet.operator.cluster;
