"""The values that every stage shares. Nothing here touches the disk."""
