"""One child's right to their data: to have all of it, and to have it erased."""
