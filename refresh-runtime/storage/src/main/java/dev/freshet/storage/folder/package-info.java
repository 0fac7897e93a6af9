/** The warehouse as a folder that pods share: where each file goes, and how it becomes durable. */
package dev.freshet.storage.folder;
