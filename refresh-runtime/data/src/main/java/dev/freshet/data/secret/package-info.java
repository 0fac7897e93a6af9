/** What SyncJobs and foreign servers alike take from a Secret. */
package dev.freshet.data.secret;
