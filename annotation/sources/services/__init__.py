"""Calling other services: which ones a lead may name, with whose secret, and through which client."""

from annotation.sources.services.addresses import allowed_urls, clean_url, require_allowed
from annotation.sources.services.client import Service, ServiceError
from annotation.sources.services.connections import connect, disconnect, stored_service

__all__ = [
    "Service",
    "ServiceError",
    "allowed_urls",
    "clean_url",
    "connect",
    "disconnect",
    "require_allowed",
    "stored_service",
]
