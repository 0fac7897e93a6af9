/** A sync job's spec, read strictly from the JSON of its resource. */
package dev.freshet.sync.spec;
