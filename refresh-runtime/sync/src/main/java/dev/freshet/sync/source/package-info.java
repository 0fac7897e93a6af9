/** What every kind of source implements, and what it is given. */
package dev.freshet.sync.source;
