/** Times Freshet through the interfaces that users call, beside its peers in the same run. */
package dev.freshet.benchmarks;
