/** When a warehouse's upkeep runs. Storage decides what it does. */
package dev.freshet.server.upkeep;
