/** What each kind of foreign table implements, and the parts that those kinds share. */
package dev.freshet.refresh.foreign.source;
