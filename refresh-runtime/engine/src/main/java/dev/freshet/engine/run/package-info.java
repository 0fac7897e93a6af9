/** What the operators of one run of a plan share: threads, memory, state and the errors so far. */
package dev.freshet.engine.run;
