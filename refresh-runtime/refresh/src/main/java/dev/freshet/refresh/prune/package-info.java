/**
 * Which partitions and rows of its tables a plan needs. The plan itself is never changed, so its
 * stored state does not depend on how those tables are partitioned.
 */
package dev.freshet.refresh.prune;
