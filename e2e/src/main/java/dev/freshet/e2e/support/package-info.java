/** Real servers and commands on loopback, for the tests and the benchmarks. */
package dev.freshet.e2e.support;
