/** The one exception that users see, and the closed list of its causes. */
package dev.freshet.data.error;
